package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.List;

import org.hibernate.boot.Metadata;
import org.hibernate.boot.ResourceStreamLocator;
import org.hibernate.boot.spi.AdditionalMappingContributions;
import org.hibernate.boot.spi.AdditionalMappingContributor;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.boot.spi.InFlightMetadataCollector;
import org.hibernate.boot.spi.MetadataBuildingContext;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.mapping.BasicValue;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/**
 * Refuses at start-up the mappings that Hibernate would ignore, or fail on at the first
 * insert, and completes the others. Hibernate creates it; applications do not.
 */
public final class HibernateMappingCheck implements AdditionalMappingContributor, Integrator {

	/** Runs when the entities are bound, and no generator exists yet. */
	@Override
	public void contribute(AdditionalMappingContributions contributions, InFlightMetadataCollector metadata,
			ResourceStreamLocator resources, MetadataBuildingContext context) {
		for (MappedAttribute mapped : MappingWalk.through(metadata)) {
			if (!mapped.isKey() && mapped.isInARecord()) {
				// Hibernate would try to set a final field. The listener makes a copy.
				mapped.property().setValueGeneratorCreator(null);
			}
			else if (mapped.attribute().isComposed()) {
				ComposedGenerators.bind(mapped);
			}
		}
	}

	@Override
	public void integrate(Metadata metadata, BootstrapContext bootstrap, SessionFactoryImplementor factory) {
		List<MappedAttribute> attributes = MappingWalk.through(metadata);
		NonKeyListener.register(attributes, factory);
		// With this option, a deleted entity's key would be set to that value instead of
		// null.
		if (!factory.getSessionFactoryOptions().isIdentifierRollbackEnabled()) {
			attributes.forEach(this::declareUnsetKey);
		}
	}

	/**
	 * Tells Hibernate which key means "not saved yet". By itself it knows only null and
	 * what the constructor without arguments leaves. A {@code Long} keeps that default,
	 * since old tables may have a row 0.
	 */
	private void declareUnsetKey(MappedAttribute mapped) {
		if (mapped.isKey() && !mapped.attribute().scheme().keepPreset()
				&& mapped.entity().getIdentifier() instanceof BasicValue key && key.getNullValue() == null
				&& key.getType().getReturnedClass() != Long.class) {
			key.setNullValue(mapped.attribute().unsetText());
		}
	}

	@Override
	public void disintegrate(SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {
	}

}
