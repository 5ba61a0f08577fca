/**
 * Ids in requests, responses and HTTP clients, on Spring MVC and WebFlux.
 */
@NullMarked
package dev.firn.id.autoconfigure.json.web;

import org.jspecify.annotations.NullMarked;
