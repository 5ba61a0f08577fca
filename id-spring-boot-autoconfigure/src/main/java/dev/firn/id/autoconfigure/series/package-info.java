/**
 * Not for users: sets up document numbers, and fills the attributes that ask for one.
 */
@NullMarked
package dev.firn.id.autoconfigure.series;

import org.jspecify.annotations.NullMarked;
