/** What the integrations share about ids. It uses no integration's library. */
@NullMarked
package dev.firn.id.entity.internal;

import org.jspecify.annotations.NullMarked;
