/**
 * Not for users: installs the id function. Uses binding, database and node.
 */
@NullMarked
package dev.firn.id.autoconfigure.postgres;

import org.jspecify.annotations.NullMarked;
