/** Opens a plan's sources, and makes of it the plan of one run. */
@NullMarked
package io.reactivedata.internal.planner;

import org.jspecify.annotations.NullMarked;
