package dev.firn.id.autoconfigure.json.jackson2;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;

/**
 * Makes a mapper without Firn's module write a public id's text. These annotations are
 * one step away from {@code @PublicId}, so that compiling against it needs no Jackson 2.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.ANNOTATION_TYPE)
@JacksonAnnotationsInside
@JsonSerialize(using = TypedIdWriter.class, keyUsing = TypedIdWriter.Keys.class)
@JsonDeserialize(using = TypedIdReader.class, keyUsing = TypedIdReader.Keys.class)
public @interface Jackson2Text {

}
