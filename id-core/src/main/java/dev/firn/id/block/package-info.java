/**
 * Named durable counters, served from memory a block at a time.
 * <p>
 * The classes here share four terms. A <em>visit</em> is one transaction on a counter's
 * row. In it a node stores its <em>receipt</em>, the highest value that it has seen, so
 * that it can tell later if the database has lost writes. After such a loss the counter
 * is <em>lifted</em>: set above the highest number known, by a margin called the leap.
 * The <em>seal</em> records where the server kept the tables, so that a restored copy is
 * recognised even when no node was running.
 */
@NullMarked
package dev.firn.id.block;

import org.jspecify.annotations.NullMarked;
