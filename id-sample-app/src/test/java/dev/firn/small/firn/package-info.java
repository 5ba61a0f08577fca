/** The side of the start-up benchmark that has Firn. {@code plain} mirrors it. */
@NullMarked
package dev.firn.small.firn;

import org.jspecify.annotations.NullMarked;
