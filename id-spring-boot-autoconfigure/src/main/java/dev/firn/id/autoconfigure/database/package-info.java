/**
 * Not for users: which database holds Firn's tables, and the functions that read an id
 * there. Uses only the core.
 */
@NullMarked
package dev.firn.id.autoconfigure.database;

import org.jspecify.annotations.NullMarked;
