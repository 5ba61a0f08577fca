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
 * Like {@link SnowflakeId}, but takes small numbers from a named counter of the
 * {@link dev.firn.id.block.BlockCounters} bean.
 *
 * <pre>
 * &#64;Id &#64;BlockId("orders") Long id;
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.FIELD, ElementType.METHOD, ElementType.ANNOTATION_TYPE })
@IdGeneratorType(HibernateKeyGenerator.class)
@ValueGenerationType(generatedBy = HibernateColumnGenerator.class)
@JacksonAnnotationsInside
@JsonFormat(shape = JsonFormat.Shape.STRING)
public @interface BlockId {

	/**
	 * The counter's name: 1 to 64 lower-case letters, digits, hyphens and underscores.
	 */
	String value();

	/** See {@link SnowflakeId#keepPreset()}. */
	boolean keepPreset() default false;

	/** See {@link SnowflakeId#nonKey()}. */
	boolean nonKey() default false;

}
