/**
 * Generated ids for Spring Data MongoDB, and a ledger in MongoDB, through either driver.
 */
@NullMarked
package dev.firn.id.autoconfigure.mongodb;

import org.jspecify.annotations.NullMarked;
