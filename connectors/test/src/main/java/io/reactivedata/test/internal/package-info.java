/** What the built-in connectors' own tests share. Not an API. */
@NullMarked
package io.reactivedata.test.internal;

import org.jspecify.annotations.NullMarked;
