/**
 * The side of the start-up benchmark that has none of Firn's jars. {@code firn} mirrors
 * it.
 */
@NullMarked
package dev.firn.small.plain;

import org.jspecify.annotations.NullMarked;
