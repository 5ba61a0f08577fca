package dev.firn.id.entity;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

import dev.firn.id.autoconfigure.persistence.hibernate.HibernateColumnGenerator;
import dev.firn.id.autoconfigure.persistence.hibernate.HibernateKeyGenerator;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.ValueGenerationType;

/**
 * Like {@link SnowflakeId}, but takes a {@code UUID}, or its {@code String} form, from
 * the {@link dev.firn.id.uuid.UuidV7Generator} bean.
 *
 * <pre>
 * &#64;Id &#64;UuidV7Id UUID id;
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.FIELD, ElementType.METHOD, ElementType.ANNOTATION_TYPE })
@IdGeneratorType(HibernateKeyGenerator.class)
@ValueGenerationType(generatedBy = HibernateColumnGenerator.class)
public @interface UuidV7Id {

	/** See {@link SnowflakeId#keepPreset()}. */
	boolean keepPreset() default false;

	/** See {@link SnowflakeId#nonKey()}. */
	boolean nonKey() default false;

}
