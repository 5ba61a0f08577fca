package dev.firn.id.entity;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import dev.firn.id.autoconfigure.json.jackson2.Jackson2Text;
import dev.firn.id.autoconfigure.json.jackson3.Jackson3Text;

/**
 * Gives a {@link dev.firn.id.TypedId} the form that it has in JSON and URLs, such as
 * {@code ord_4wj80w9t6jter3hq612aredpkh}. Its column stays a {@code bigint}.
 *
 * <pre>
 * &#64;PublicId("ord")
 * record OrderId(long value) implements TypedId {
 *     &#64;Override public String toString() { return Ids.text(this); }
 * }
 * </pre>
 *
 * A hidden type whose {@code toString()} shows its number stops start-up.
 *
 * @see Ids
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@JacksonAnnotationsInside
@Jackson2Text
@Jackson3Text
public @interface PublicId {

	/** The prefix: 1 to 16 lower-case letters that no other type has. */
	String value();

	/**
	 * Whether the number is hidden, with a key from {@code firn.public-id.keys}. If not,
	 * it follows the prefix in base32, which sorts but detects no mistake.
	 */
	boolean hidden() default true;

}
