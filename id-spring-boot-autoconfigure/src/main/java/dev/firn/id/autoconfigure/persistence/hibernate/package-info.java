/**
 * How Hibernate gets generated ids, and stores typed ones.
 */
@NullMarked
package dev.firn.id.autoconfigure.persistence.hibernate;

import org.jspecify.annotations.NullMarked;
