package dev.firn.id.autoconfigure;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

import dev.firn.id.autoconfigure.properties.OnFirnEnabled;

import org.springframework.context.annotation.Conditional;

/**
 * Offers the {@link dev.firn.id.ledger.Ledger} of a {@code @Bean} method as a node
 * source. The bean exists only while {@code firn.node.source} has this name. Its settings
 * may be {@code @ConfigurationProperties} with a prefix of their own below {@code firn}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Conditional({ OnFirnEnabled.class, OnLedgerSource.class })
public @interface LedgerSource {

	/** The source's name. Case and punctuation do not count. */
	String value();

}
