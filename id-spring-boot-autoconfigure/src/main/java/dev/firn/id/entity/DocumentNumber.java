package dev.firn.id.entity;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a {@code String} attribute the next number of a series as its row is inserted, by
 * JPA, Spring Data JDBC or MyBatis. In JPA that is at the flush. A rollback takes the
 * number back. One that is set already is kept, and its series goes on above it.
 *
 * <pre>
 * &#64;DocumentNumber(value = "invoices", scope = "tenant", date = "issuedOn") String number;
 * </pre>
 *
 * @see dev.firn.id.series.DocumentNumbers
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.FIELD, ElementType.METHOD })
public @interface DocumentNumber {

	/** The series' name, as under {@code firn.series}. */
	String value();

	/**
	 * The attribute for each of whose values the series counts apart: a string, a whole
	 * number, a UUID, an enum, a typed id, or a reference to an entity with such a key.
	 */
	String scope() default "";

	/**
	 * The attribute with the document's date, in place of today: a {@code LocalDate}, or
	 * an instant, which is read in the series' zone.
	 */
	String date() default "";

}
