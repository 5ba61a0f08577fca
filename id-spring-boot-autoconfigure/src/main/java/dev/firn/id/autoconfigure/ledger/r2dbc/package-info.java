/**
 * The SQL ledger on an R2DBC driver.
 */
@NullMarked
package dev.firn.id.autoconfigure.ledger.r2dbc;

import org.jspecify.annotations.NullMarked;
