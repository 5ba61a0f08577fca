/**
 * Ids in Gson.
 */
@NullMarked
package dev.firn.id.autoconfigure.json.gson;

import org.jspecify.annotations.NullMarked;
