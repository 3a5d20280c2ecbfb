/** Spring Boot's automatic configuration of an engine, and of datasets as the bodies of WebFlux. */
@NullMarked
package io.reactivedata.spring;

import org.jspecify.annotations.NullMarked;
