/**
 * Not for users: where a number is chosen. Uses binding, layout, database and lifecycle.
 */
@NullMarked
package dev.firn.id.autoconfigure.node;

import org.jspecify.annotations.NullMarked;
