package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.function.Supplier;

import dev.firn.id.autoconfigure.typed.IdType;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.boot.model.TypeContributor;
import org.hibernate.boot.registry.classloading.spi.ClassLoaderService;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.service.ServiceRegistry;

import org.springframework.util.StringUtils;

/** Gives Hibernate a Java type for each typed id that its settings name. */
public final class TypedIdContributor implements TypeContributor {

	/** The JPA property: class names separated by commas, or a supplier of that text. */
	static final String SETTING = "firn.typed-ids";

	@Override
	public void contribute(TypeContributions types, ServiceRegistry services) {
		Object setting = services.requireService(ConfigurationService.class).getSettings().getOrDefault(SETTING, "");
		Object names = (setting instanceof Supplier<?> later) ? later.get() : setting;
		for (String name : StringUtils.tokenizeToStringArray(names.toString(), ",")) {
			Class<?> type = services.requireService(ClassLoaderService.class).classForName(name);
			types.contributeJavaType(new TypedIdJavaType(IdType.of(type)));
		}
	}

}
