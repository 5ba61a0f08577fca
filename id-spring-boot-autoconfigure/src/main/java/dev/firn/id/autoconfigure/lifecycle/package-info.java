/**
 * Not for users: what a stop or a checkpoint gives up. Uses binding.
 */
@NullMarked
package dev.firn.id.autoconfigure.lifecycle;

import org.jspecify.annotations.NullMarked;
