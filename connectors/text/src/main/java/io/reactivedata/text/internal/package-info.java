/** Decoding, cutting and sampling of text files, for the text connectors. Not for users. */
@NullMarked
package io.reactivedata.text.internal;

import org.jspecify.annotations.NullMarked;
