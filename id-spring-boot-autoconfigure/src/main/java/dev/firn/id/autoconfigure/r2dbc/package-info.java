/**
 * Generated ids for Spring Data R2DBC, and a ledger on a {@code ConnectionFactory}.
 */
@NullMarked
package dev.firn.id.autoconfigure.r2dbc;

import org.jspecify.annotations.NullMarked;
