package dev.firn.id.autoconfigure.node;

import java.util.Optional;

import javax.sql.DataSource;

import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.ClassUtils;

/**
 * The database of {@code spring.datasource.url} where there is no bean for it. Boot drops
 * that bean without a word when R2DBC joins the class path.
 */
final class DisplacedDataSource {

	static final String NAME = "the database of spring.datasource.url";

	private DisplacedDataSource() {
	}

	static Optional<DataSource> in(Environment environment) {
		Binder binder = Binder.get(environment);
		String url = binder.bind("spring.datasource.url", String.class).orElse("");
		if (url.isBlank() || !ClassUtils.isPresent("org.springframework.jdbc.datasource.DriverManagerDataSource",
				DisplacedDataSource.class.getClassLoader())) {
			return Optional.empty();
		}
		return Optional
			.of(new DriverManagerDataSource(url, binder.bind("spring.datasource.username", String.class).orElse(""),
					binder.bind("spring.datasource.password", String.class).orElse("")));
	}

}
