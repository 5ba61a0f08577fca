/**
 * Ids in Spring for GraphQL.
 */
@NullMarked
package dev.firn.id.autoconfigure.json.graphql;

import org.jspecify.annotations.NullMarked;
