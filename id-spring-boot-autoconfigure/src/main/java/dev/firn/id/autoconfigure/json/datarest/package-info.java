/**
 * Ids in Spring Data's projections and REST resources.
 */
@NullMarked
package dev.firn.id.autoconfigure.json.datarest;

import org.jspecify.annotations.NullMarked;
