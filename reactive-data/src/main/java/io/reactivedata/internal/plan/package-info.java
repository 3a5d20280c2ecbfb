/** What a dataset is to do: the plan as the user built it, and the checked and optimized graph that a run executes. */
@NullMarked
package io.reactivedata.internal.plan;

import org.jspecify.annotations.NullMarked;
