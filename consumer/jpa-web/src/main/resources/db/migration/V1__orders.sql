create table orders (id bigint primary key, customer_id bigint, number bigint unique, trace uuid, cents bigint);
create table customer (id bigint primary key, referrer bigint references customer);
