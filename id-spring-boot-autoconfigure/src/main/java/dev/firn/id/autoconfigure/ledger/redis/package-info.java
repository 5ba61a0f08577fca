/**
 * A ledger in Redis.
 */
@NullMarked
package dev.firn.id.autoconfigure.ledger.redis;

import org.jspecify.annotations.NullMarked;
