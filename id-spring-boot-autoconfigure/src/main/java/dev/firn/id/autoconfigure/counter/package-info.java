/**
 * Not for users: the counters. Uses binding, database, node and rows.
 */
@NullMarked
package dev.firn.id.autoconfigure.counter;

import org.jspecify.annotations.NullMarked;
