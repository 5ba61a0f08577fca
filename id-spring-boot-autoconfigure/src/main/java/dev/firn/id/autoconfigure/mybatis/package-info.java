/**
 * Generated and typed ids for MyBatis, and for MyBatis-Plus on top of it.
 */
@NullMarked
package dev.firn.id.autoconfigure.mybatis;

import org.jspecify.annotations.NullMarked;
