package dev.firn.id.entity;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a {@link dev.firn.id.TypedId} the form that it has in JSON and URLs, such as
 * {@code ord_4wj80w9t6jter3hq612aredpkh}. Its column stays a {@code bigint}.
 *
 * <pre>
 * &#64;PublicId("ord") record OrderId(long value) implements TypedId {}
 * </pre>
 *
 * @see dev.firn.id.form.PublicIds
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface PublicId {

	/** The prefix: 1 to 16 lower-case letters that no other type has. */
	String value();

	/**
	 * Whether the number is hidden, with a key from {@code firn.public-id.keys}. If not,
	 * it follows the prefix in base32, which sorts but detects no mistake.
	 */
	boolean hidden() default true;

}
