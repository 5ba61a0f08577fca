/**
 * Numbers that people read, such as INV-2027-000123, with no gap. Start at
 * {@link dev.firn.id.series.DocumentNumbers}.
 */
@NullMarked
package dev.firn.id.series;

import org.jspecify.annotations.NullMarked;
