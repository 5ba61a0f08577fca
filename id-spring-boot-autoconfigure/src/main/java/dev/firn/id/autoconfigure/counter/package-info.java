/**
 * Not for users: sets up the named counters and their store.
 */
@NullMarked
package dev.firn.id.autoconfigure.counter;

import org.jspecify.annotations.NullMarked;
