/**
 * Takes over MyBatis-Plus's {@code IdType.ASSIGN_ID}, when asked to.
 */
@NullMarked
package dev.firn.id.autoconfigure.mybatis.plus;

import org.jspecify.annotations.NullMarked;
