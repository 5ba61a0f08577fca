/** What document numbers cost on PostgreSQL. */
@NullMarked
package dev.firn.id.benchmarks.series;

import org.jspecify.annotations.NullMarked;
