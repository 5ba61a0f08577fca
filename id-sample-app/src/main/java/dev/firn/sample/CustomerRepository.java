package dev.firn.sample;

import org.springframework.data.repository.CrudRepository;

interface CustomerRepository extends CrudRepository<Customer, CustomerId> {

}
