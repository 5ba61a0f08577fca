/**
 * Keeps Firn's state in the application's database, whichever that is.
 */
@NullMarked
package dev.firn.id.jdbc;

import org.jspecify.annotations.NullMarked;
