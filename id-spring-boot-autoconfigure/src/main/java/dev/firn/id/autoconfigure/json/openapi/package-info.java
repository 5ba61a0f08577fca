/**
 * Ids as strings in an OpenAPI description.
 */
@NullMarked
package dev.firn.id.autoconfigure.json.openapi;

import org.jspecify.annotations.NullMarked;
