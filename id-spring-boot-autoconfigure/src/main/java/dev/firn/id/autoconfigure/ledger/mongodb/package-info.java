/**
 * The ledger in MongoDB.
 */
@NullMarked
package dev.firn.id.autoconfigure.ledger.mongodb;

import org.jspecify.annotations.NullMarked;
