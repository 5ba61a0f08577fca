/**
 * How a store knows that it is a copy, with no node to remember. Not for users.
 */
@NullMarked
package dev.firn.id.internal.seal;

import org.jspecify.annotations.NullMarked;
