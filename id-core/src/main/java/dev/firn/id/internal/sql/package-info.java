/**
 * Not for users: the little that Firn's SQL asks of a driver, so that JDBC and R2DBC run
 * the same statements.
 */
@NullMarked
package dev.firn.id.internal.sql;

import org.jspecify.annotations.NullMarked;
