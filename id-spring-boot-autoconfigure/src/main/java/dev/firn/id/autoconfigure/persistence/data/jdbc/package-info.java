/**
 * Generated ids for Spring Data JDBC aggregates.
 */
@NullMarked
package dev.firn.id.autoconfigure.persistence.data.jdbc;

import org.jspecify.annotations.NullMarked;
