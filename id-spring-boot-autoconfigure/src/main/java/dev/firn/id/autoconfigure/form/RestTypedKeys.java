package dev.firn.id.autoconfigure.form;

import java.util.Optional;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.internal.form.IdForms;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.repository.core.EntityInformation;
import org.springframework.data.repository.support.DefaultRepositoryInvokerFactory;
import org.springframework.data.repository.support.Repositories;
import org.springframework.data.repository.support.RepositoryInvoker;
import org.springframework.data.rest.core.support.EntityLookup;

/**
 * Puts a typed key's outside form in Data REST's links, which would otherwise hold its
 * {@code toString}.
 */
final class RestTypedKeys implements EntityLookup<Object> {

	private final IdForms forms;

	private final EntityInformation<Object, ?> entity;

	private final RepositoryInvoker repository;

	private RestTypedKeys(IdForms forms, Repositories repositories, Class<?> entity) {
		this.forms = forms;
		this.entity = repositories.getEntityInformationFor(entity);
		this.repository = new DefaultRepositoryInvokerFactory(repositories).getInvokerFor(entity);
	}

	/** A lookup is not told its entity, so each has a bean of its own. */
	static void register(ConfigurableListableBeanFactory beans) {
		Repositories repositories = new Repositories(beans);
		for (Class<?> entity : repositories) {
			String name = "firnTypedKey." + entity.getName();
			if (IdForms.isTyped(repositories.getRequiredRepositoryInformation(entity).getIdType())
					&& !beans.containsSingleton(name)) {
				beans.registerSingleton(name, new RestTypedKeys(beans.getBean(IdForms.class), repositories, entity));
			}
		}
	}

	@Override
	public boolean supports(Class<?> type) {
		return this.entity.getJavaType().isAssignableFrom(type);
	}

	@Override
	public Object getResourceIdentifier(Object instance) {
		return this.forms.print((TypedId) this.entity.getRequiredId(instance));
	}

	@Override
	public Optional<Object> lookupEntity(Object key) {
		return this.repository
			.invokeFindById((key instanceof String text) ? this.forms.parse(this.entity.getIdType(), text) : key);
	}

	@Override
	public Optional<String> getLookupProperty() {
		return Optional.empty();
	}

}
