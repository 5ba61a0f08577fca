package dev.firn.sample;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

import dev.firn.id.form.PublicIds;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Lets the sample start with no set-up. Unless {@code firn.public-id.keys} is set, the
 * first node makes a key and keeps it beside the data, so links last as long as their
 * rows. A real application keeps its key with its other secrets.
 */
@Configuration(proxyBeanMethods = false)
@Conditional(StoredKey.NoneConfigured.class)
class StoredKey {

	@Bean
	@DependsOn("entityManagerFactory")
	PublicIds publicIds(JdbcClient database) {
		if (read(database).isEmpty()) {
			byte[] key = new byte[32];
			new SecureRandom().nextBytes(key);
			try {
				database.sql("insert into link_key (id, secret) values (1, ?)")
					.param(Base64.getEncoder().encodeToString(key))
					.update();
			}
			catch (DuplicateKeyException expected) {
				// Another node started at the same time, and its key counts.
			}
		}
		return new PublicIds(Base64.getDecoder().decode(read(database).orElseThrow()));
	}

	private static Optional<String> read(JdbcClient database) {
		return database.sql("select secret from link_key where id = 1").query(String.class).optional();
	}

	/** Mapped so that Hibernate creates its table with the others. */
	@Entity
	@Table(name = "link_key")
	static class Row {

		@Id
		int id;

		@Column(nullable = false)
		String secret = "";

	}

	static class NoneConfigured implements Condition {

		@Override
		public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
			return Binder.get(context.getEnvironment())
				.bind("firn.public-id.keys", Bindable.listOf(String.class))
				.map(List::isEmpty)
				.orElse(true);
		}

	}

}
