/** Datasets over HTTP, on Reactor Netty: files by URL, paged APIs, posted batches, and handlers for a server. */
@NullMarked
package io.reactivedata.http;

import org.jspecify.annotations.NullMarked;
