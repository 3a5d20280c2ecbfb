/** A WebFlux service that takes and serves trips. */
@NullMarked
package io.reactivedata.examples.service;

import org.jspecify.annotations.NullMarked;
