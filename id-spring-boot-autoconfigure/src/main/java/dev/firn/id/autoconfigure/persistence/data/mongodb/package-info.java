/**
 * Generated and typed ids in Spring Data MongoDB.
 */
@NullMarked
package dev.firn.id.autoconfigure.persistence.data.mongodb;

import org.jspecify.annotations.NullMarked;
