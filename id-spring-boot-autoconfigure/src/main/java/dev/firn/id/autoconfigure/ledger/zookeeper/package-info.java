/**
 * A ledger in ZooKeeper.
 */
@NullMarked
package dev.firn.id.autoconfigure.ledger.zookeeper;

import org.jspecify.annotations.NullMarked;
