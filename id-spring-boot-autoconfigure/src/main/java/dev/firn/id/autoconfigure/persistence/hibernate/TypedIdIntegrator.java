package dev.firn.id.autoconfigure.persistence.hibernate;

import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.cfg.QuerySettings;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/**
 * Hands {@link TypedIdSelections} its session factory. Hibernate loads this class in
 * every application, so it names nothing that moves between Hibernate's versions.
 */
public final class TypedIdIntegrator implements Integrator {

	/** By name, so that the class is loaded only where it is the translator. */
	public static final String TRANSLATOR = "dev.firn.id.autoconfigure.persistence.hibernate.TypedIdSelections";

	@Override
	public void integrate(Metadata metadata, BootstrapContext bootstrap, SessionFactoryImplementor factory) {
		Object setting = factory.getServiceRegistry()
			.requireService(ConfigurationService.class)
			.getSettings()
			.get(QuerySettings.SEMANTIC_QUERY_PRODUCER);
		if (TRANSLATOR.equals(setting)) {
			TypedIdSelections.connect(factory);
		}
	}

	@Override
	public void disintegrate(SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {
	}

}
