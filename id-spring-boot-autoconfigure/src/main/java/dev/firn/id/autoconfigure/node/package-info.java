/**
 * Not for users: chooses the ledger, the node number and the zone, and starts the
 * generators.
 */
@NullMarked
package dev.firn.id.autoconfigure.node;

import org.jspecify.annotations.NullMarked;
