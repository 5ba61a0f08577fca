/**
 * Generated and typed ids in Spring Data R2DBC.
 */
@NullMarked
package dev.firn.id.autoconfigure.persistence.data.r2dbc;

import org.jspecify.annotations.NullMarked;
