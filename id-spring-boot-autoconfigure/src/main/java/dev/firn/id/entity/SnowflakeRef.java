package dev.firn.id.entity;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonFormat;

/**
 * Makes an id, or a collection of ids, a string in JSON, because JavaScript rounds
 * numbers above 2<sup>53</sup>. Strings and numbers are both read. Nothing is generated,
 * so this is the annotation for foreign keys and DTOs. On a controller method it applies
 * to what is returned, and on an annotation it passes its meaning on.
 *
 * @see SnowflakeId
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER, ElementType.ANNOTATION_TYPE })
@JacksonAnnotationsInside
@JsonFormat(shape = JsonFormat.Shape.STRING)
public @interface SnowflakeRef {

}
