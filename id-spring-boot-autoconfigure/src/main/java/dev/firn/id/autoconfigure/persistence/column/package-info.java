/**
 * Not for users: the columns that hold a counter's numbers. Uses no other package here.
 */
@NullMarked
package dev.firn.id.autoconfigure.persistence.column;

import org.jspecify.annotations.NullMarked;
