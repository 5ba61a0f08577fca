package dev.firn.id.entity;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonFormat;
import dev.firn.id.autoconfigure.persistence.hibernate.HibernateColumnGenerator;
import dev.firn.id.autoconfigure.persistence.hibernate.HibernateKeyGenerator;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Takes the key of a JPA entity or a Spring Data JDBC aggregate from the
 * {@link dev.firn.id.SnowflakeGenerator} bean, and makes it a string in JSON. The key is
 * a {@code Long}, a {@code long}, a {@link dev.firn.id.TypedId} or a {@code String},
 * which is zero-padded to 19 digits so that it sorts. It may annotate an annotation of
 * your own.
 *
 * <pre>
 * &#64;Id &#64;SnowflakeId Long id;
 * </pre>
 *
 * @see SnowflakeRef
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.FIELD, ElementType.METHOD, ElementType.ANNOTATION_TYPE })
@IdGeneratorType(HibernateKeyGenerator.class)
@ValueGenerationType(generatedBy = HibernateColumnGenerator.class)
@JacksonAnnotationsInside
@JsonFormat(shape = JsonFormat.Shape.STRING)
public @interface SnowflakeId {

	/**
	 * Whether JPA inserts a value that is already set instead of refusing it. Merging an
	 * entity whose row was deleted then inserts it again.
	 */
	boolean keepPreset() default false;

	/** Whether this is meant to generate a column that is not the key. */
	boolean nonKey() default false;

	/**
	 * Whether to store the id's {@linkplain dev.firn.id.form.BitReversal bit-reversed}
	 * form, which spreads over a store that partitions by key range. It does not sort by
	 * time, and must not share a column with plain ids.
	 */
	boolean bitReversed() default false;

	/**
	 * The name of a generator under {@code firn.generators}, or the qualifier of a
	 * generator bean. By default the primary one is used.
	 */
	String generator() default "";

}
