/**
 * What users write: the annotations for ids, and {@link dev.firn.id.entity.Ids}.
 */
@NullMarked
package dev.firn.id.entity;

import org.jspecify.annotations.NullMarked;
